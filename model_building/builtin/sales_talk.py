"""Invented sponsor reads, as a host would say them. Real ones with known edges are too few."""

from __future__ import annotations

import re

import numpy as np

from model_building.builtin.bulletins import Story
from storyseg import Cue

_PARTS = {
    "OPENING": """This episode is brought to you by BRAND. | Today's episode is brought to you by BRAND, the THING for PEOPLE. |
    This episode is sponsored by BRAND. | This podcast is supported by BRAND. | A quick word from our sponsor, BRAND. |
    Support for the show comes from BRAND. | I want to take a moment to thank our sponsor, BRAND. |
    This week's show is brought to you by our friends at BRAND. | Let me tell you about today's sponsor, BRAND. |
    This video is sponsored by BRAND. | Thanks to BRAND for sponsoring this episode. | We're also brought to you by BRAND. |
    Before we go on, a message from our partner, BRAND. | Our sponsor today is BRAND, a THING that I really like.""",
    "PITCH": """BRAND is the THING that helps PEOPLE GAIN. | If you're tired of PAIN, you need to check out BRAND. |
    We all know how painful PAIN can be. | That's where BRAND comes in. | With BRAND, you can GAIN in minutes. |
    I've been using BRAND for years, and I love it. | It's trusted by thousands of PEOPLE around the world. |
    Are you still struggling with PAIN? | BRAND makes it easy to GAIN. | You get FEATURE, FEATURE and FEATURE, all in one place. |
    They just launched FEATURE, and it's a game changer. | Honestly, I can't imagine going back. | It just works. |
    No more PAIN. | Companies like OTHER, OTHER and OTHER already rely on BRAND. | The best part? | It's that simple. |
    Unlike other options, BRAND was built from the ground up for PEOPLE. | What I like most is FEATURE. |
    So you can focus on what really matters. | My whole team uses it every single day. | And setup takes five minutes. |
    Their customers GAIN twice as fast. | Most PEOPLE lose hours every week to PAIN. | BRAND takes care of all that for you. |
    Whether you're just starting out or growing fast, BRAND has you covered. | I tried it last month and was blown away. |
    It comes with FEATURE out of the box. | Imagine never thinking about PAIN again. | I recommend it to all my friends. |
    That's why over a million PEOPLE have switched to BRAND. | Here's how it works. | And their support is fantastic.""",
    "CALL": """Go to SITE.com to learn more. | Visit SITE.com and get started for free today. | That's SITE.com. |
    Head over to SITE.com/podcast for 20% off your first order. | Try BRAND free for 30 days at SITE.io. |
    Listeners of this show get $500 off with the code SHOW. | Check it out at SITE dot com, the link is in the description. |
    Book a demo at SITE.ai. | Sign up today, no credit card required. | Again, that's SITE.com slash offer. |
    Terms and conditions apply. | Results may vary, see the website for details. | Thanks to BRAND for supporting the show.""",
    "THING": """platform | app | all-in-one tool | service | subscription | business account | AI assistant | mattress |
    meal kit | password manager | analytics suite | cloud database | daily supplement | online course | credit card""",
    "PEOPLE": "teams | developers | founders | small businesses | busy parents | creators | startups | customers | people",
    "GAIN": """save time and money | ship faster | sleep better | stay secure and compliant | grow your business |
    hire great talent | track your spending | eat well | understand your users | protect your data | close more deals""",
    "PAIN": """messy spreadsheets | hidden fees | slow, clunky software | security audits | endless meetings | low energy |
    flaky tests | manual paperwork | chasing invoices | juggling ten different tools | outages at night | bad sleep""",
    "FEATURE": """real-time dashboards | free shipping | a simple API | automatic backups | round-the-clock support |
    enterprise-grade security | a money-back guarantee | hundreds of integrations | smart alerts | premium ingredients""",
    "OTHER": "Google | Netflix | Shopify | Airbnb | Spotify | Uber | Slack | Adobe | Nike | Zoom",
}
_CHOICES = {
    name: [" ".join(each.split()) for each in text.split("|")] for name, text in _PARTS.items()
}
_SYLLABLES = "ver zen lo mar ka ti nex ora bel flo qui dra sy pel ron vi".split()


def invented_read(filler: Story, rng: np.random.Generator) -> Story:
    """Some of `filler`, which is any talk, goes into the pitch: so a read does not end at the first
    sentence that could be said anywhere."""
    brand = "".join(rng.choice(_SYLLABLES, rng.integers(2, 4))).capitalize()

    def filled(found: re.Match[str]) -> str:
        own = {"BRAND": brand, "SITE": brand.lower()}
        return own.get(found[0]) or str(rng.choice(_CHOICES.get(found[0], [found[0]])))

    def lines(part: str, count: int) -> list[str]:
        return [
            re.sub("[A-Z]{4,}", filled, each)
            for each in rng.choice(_CHOICES[part], count, replace=False)
        ]

    pitch = lines("PITCH", rng.integers(3, 12)) + [cue.text for cue in filler[: rng.integers(6)]]
    return [
        *map(
            Cue,
            lines("OPENING", 1)
            + rng.permutation(pitch).tolist()
            + lines("CALL", rng.integers(1, 4)),
        )
    ]
