"""A DataFrame in, and a DataFrame out: python data_frames.py cues.csv"""

import sys

import pandas as pd

import storyseg

cues = pd.read_csv(sys.argv[1])  # with columns such as start, end, speaker and text
stories = pd.DataFrame(storyseg.segment(cues).to_records())
print(stories[["start", "end", "kind", "title"]].to_string())
