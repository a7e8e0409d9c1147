"""What presenters of any show say. A phrase without a full stop runs on into the next sentence."""


def _listed(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split("|")]


HAND_OVERS = _listed(
    """Next up, | Next, | Up next, | Our next story: | In other news, | Elsewhere, | Also today, |
    Also tonight, | Moving on, | Moving on now, | And finally, | Finally today, | Finally tonight, |
    Before we go, | First up, | First, | Now, | Well, | All right, | Okay, | Now this. | Next story. |
    Turning now to another story, | Now to a different subject. | Switching gears now, | Overseas, |
    Our next stop: | We turn now to this. | Some other news now. | Let's move on. | Closer to home, |
    On to our next topic. | Here's another one. | In health news, | In business news, | In sports, |
    In science news, | New this morning, | Another story that we're following today: | To sport, and |
    We begin with this. | We start with the news that | Last but not least, | One more thing. |
    From there, we head to our next report. | Time now for something different. | Now to the capital, where |
    Our last story today: | Our top story: | Let's turn to the north, where | Staying with that region, |
    We're going to stay on the road for our next story. | Now to the economy, and | Next to the coast, where"""
)
TOSSES = _listed(
    """NAME reports. | NAME has the story. | NAME has this report. | Our correspondent NAME is there. |
    Here's NAME with more. | NAME has the details. | I spoke to NAME. | Our reporter NAME explains. |
    NAME sent us this. | NAME joins us now. | I asked NAME what it means. | Take a listen. |
    Let's hear from NAME. | NAME told me more. | NAME takes a closer look. | Here's our editor, NAME."""
)
SIGN_OFFS = _listed(
    """NAME reporting. | NAME. | That report by NAME. | NAME, thank you. | Thanks very much, NAME. |
    That was NAME. | Back to you. | We'll keep you updated. | Our correspondent NAME there. |
    NAME, speaking to me earlier. | NAME with that report. | We'll be watching. | Thank you."""
)
WELCOMES = _listed(
    """Good evening, I'm NAME, and these are the headlines. | Hello and welcome to the programme. |
    I'm NAME, and here is what's coming up today. | Good morning, these are our top stories. |
    Welcome to the show, I'm NAME. | In this edition: | On today's show: | Tonight:"""
)
TEASERS = _listed(
    """Coming up, | Still to come: | Still ahead, | Later in the programme, | After the break, |
    When we come back, | Also coming up, | Stay with us. | A reminder of our main news. | Just ahead,"""
)
FAREWELLS = _listed(
    """That's all from us for now. | That's our show for today. | I'm NAME. | Thanks for watching. |
    Thanks for listening. | We'll see you tomorrow. | Good night. | The editor was NAME. | Goodbye. |
    This edition was produced by NAME. | We'll be back with more news later. | Have a great weekend."""
)
GREETINGS = _listed(
    """Hello, I'm NAME. | You're listening to NAME. | This is the NAME podcast. | Hi, everyone. |
    It's Monday, the 3rd of March. | It's Friday, October 12th. | Thanks for joining us. | Welcome. |
    From NAME, this is the news. | Glad to have you with us. | Today is Wednesday, June 5th. |
    Good morning, here is the news at nine. | Good afternoon, I'm NAME with the latest news."""
)
SPONSORS = _listed(
    """This episode is brought to you by NAME. | Support for this podcast comes from NAME. |
    This message comes from our sponsor, NAME. | Today's show is sponsored by NAME. |
    And now a word from our advertisers. | Do you ever wish that there was an easier way?"""
)
OFFERS = _listed(
    """Learn more at example.com. | Get 20% off your first order with the code NAME. | Terms apply. |
    Start your free trial today. | Visit NAME dot com slash offer. | Download the app and sign up now. |
    Subscribe wherever you listen to podcasts. | Restrictions apply, see the website for details. |
    Plans start at just $9 a month, and you can cancel any time. | Try it now, with free shipping."""
)
