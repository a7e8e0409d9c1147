"""Stories from a caption feed, as it goes: python live_captions.py bulletin.vtt 20

A file stands in for the feed, played at so many times its speed. For a streaming recogniser, push
each of its final results in the same way.
"""

import sys
import time

import storyseg


def feed(path, speed):
    began = time.monotonic()
    for cue in storyseg.read(path).cues:
        time.sleep(max(began + cue.end / speed - time.monotonic(), 0))
        yield cue.text, cue.start, cue.end, cue.speaker


def show(stories):
    for story in stories:
        print(f"{story.start:6.0f} s  {story.kind:5}  {story.title}", flush=True)


stream = storyseg.load().stream(delay=30)
for cue in feed(sys.argv[1], float(sys.argv[2])):
    show(stream.push(cue))
show(stream.close())
