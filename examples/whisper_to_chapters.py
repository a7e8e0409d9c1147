"""From a recording to chapters: python whisper_to_chapters.py episode.mp3 chapters.vtt

It needs `pip install faster-whisper`, unless it is given the JSON that Whisper has already written.
"""

import sys

import storyseg


def transcribed(recording):
    from faster_whisper import WhisperModel

    return WhisperModel("base").transcribe(recording)


source, output = sys.argv[1:]
result = storyseg.segment(source if source.endswith(".json") else transcribed(source))
result.write(output, skip_other=True)
print(result.render("table"), end="")
