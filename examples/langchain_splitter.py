"""A LangChain splitter that gives one chunk for each story: python langchain_splitter.py talk.txt"""

import sys
from pathlib import Path

from langchain_text_splitters import TextSplitter

import storyseg


class StorySplitter(TextSplitter):
    def split_text(self, text):
        result = storyseg.segment(storyseg.Transcript.from_text(text), max_words=500)
        return [story.text for story in result.stories]


for document in StorySplitter().create_documents([Path(sys.argv[1]).read_text("utf-8")]):
    print(len(document.page_content), document.page_content[:60])
