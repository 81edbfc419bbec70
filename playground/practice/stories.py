"""What the made-up exercises are about. Links depend on every entry, and on their order."""

from dataclasses import dataclass
from typing import NamedTuple


class StoryFeature(NamedTuple):
    """Its values are `lowest`, and ten steps up from there."""

    name: str
    lowest: int = 0
    step: int = 1


@dataclass(frozen=True)
class PointStory:
    """Each class gathers round its home, which is given in steps."""

    about: str
    features: tuple[StoryFeature, StoryFeature]
    homes: dict[str, tuple[int, int]]


@dataclass(frozen=True)
class TableStory:
    """The later a value is in its list, the more it favours the later classes."""

    about: str
    target: str
    classes: tuple[str, ...]
    attributes: dict[str, tuple[str, ...]]
    measure: tuple[str, range]  # a numeric attribute, for trees to follow


class NumberStory(NamedTuple):
    """The target starts at `lowest`, and rises with both features."""

    about: str
    features: tuple[str, str]
    target: str
    lowest: int


LIKE_UNITS = (
    PointStory(
        "A grocer scores fruit by taste.",
        (StoryFeature("Sweetness"), StoryFeature("Crunch")),
        {"Apple": (5, 7), "Plum": (7, 3), "Quince": (3, 4)},
    ),
    PointStory(
        "A botanist measures leaves, in centimetres.",
        (StoryFeature("Length", 5), StoryFeature("Width", 1)),
        {"Beech": (3, 4), "Maple": (6, 7), "Willow": (7, 3)},
    ),
    PointStory(
        "A cinema counts the scenes of each film.",
        (StoryFeature("Chases"), StoryFeature("Jokes")),
        {"Action": (7, 4), "Comedy": (4, 7), "Drama": (3, 3)},
    ),
    PointStory(
        "A survey maps the soil of a field, in metres from the gate.",
        (StoryFeature("East"), StoryFeature("North")),
        {"Clay": (3, 6), "Sand": (7, 6), "Peat": (5, 3)},
    ),
    PointStory(
        "A café scores its coffees by taste.",
        (StoryFeature("Acidity"), StoryFeature("Bitterness")),
        {"Light": (7, 3), "Medium": (5, 5), "Dark": (3, 7)},
    ),
)

NUMBERS = (
    NumberStory(
        "A farm weighs the crop of each plot, in kilograms.", ("Compost", "Water"), "Crop", 10
    ),
    NumberStory("A tutor notes each student's hours and mark.", ("Study", "Sleep"), "Mark", 20),
    NumberStory("A courier times deliveries.", ("Kilometres", "Stops"), "Minutes", 5),
    NumberStory("A market counts its visitors, in hundreds.", ("Sunshine", "Shows"), "Visitors", 2),
)

UNLIKE_UNITS = (
    PointStory(
        "An agent lists flats by size and monthly rent.",
        (StoryFeature("Area (m²)", 30, 5), StoryFeature("Rent", 500, 100)),
        {"Centre": (4, 7), "Suburb": (7, 5), "Village": (4, 3)},
    ),
    PointStory(
        "A ringing station measures birds.",
        (StoryFeature("Beak (mm)", 12), StoryFeature("Mass (g)", 60, 10)),
        {"Thrush": (4, 3), "Snipe": (7, 5), "Dove": (3, 7)},
    ),
    PointStory(
        "A dealer grades used bicycles.",
        (StoryFeature("Age (years)", 1), StoryFeature("Ridden (km)", 500, 500)),
        {"Good": (3, 3), "Fair": (6, 4), "Worn": (6, 7)},
    ),
)

TABLES = (
    TableStory(
        "A commuter notes how each day's journey was made.",
        "Travel",
        ("Bus", "Cycle"),
        {
            "Sky": ("Rain", "Cloud", "Sun"),
            "Bag": ("Heavy", "Light"),
            "Wind": ("Strong", "Calm"),
        },
        ("Degrees", range(2, 26, 4)),
    ),
    TableStory(
        "A gardener notes which seeds came up.",
        "Sprouted",
        ("No", "Yes"),
        {
            "Soil": ("Clay", "Sand", "Loam"),
            "Light": ("Shade", "Sun"),
            "Water": ("Rarely", "Weekly", "Daily"),
        },
        ("Depth (mm)", range(60, 0, -10)),
    ),
    TableStory(
        "A mail filter learns from messages that are already filed.",
        "Folder",
        ("Spam", "Inbox"),
        {
            "Sender": ("Stranger", "Shop", "Friend"),
            "Greeting": ("General", "By name"),
            "Subject": ("Capitals", "Plain"),
        },
        ("Links", range(10, -2, -2)),
    ),
    TableStory(
        "A tutor notes how students did in a test.",
        "Result",
        ("Fail", "Pass", "Merit"),
        {
            "Lectures": ("Few", "Some", "All"),
            "Homework": ("Skipped", "Done"),
            "Sleep": ("Short", "Long"),
        },
        ("Hours revised", range(0, 24, 4)),
    ),
    TableStory(
        "A baker notes how each loaf turned out.",
        "Loaf",
        ("Flat", "Fair", "Tall"),
        {
            "Flour": ("Rye", "Spelt", "Wheat"),
            "Yeast": ("Old", "Fresh"),
            "Kitchen": ("Cold", "Mild", "Warm"),
        },
        ("Minutes risen", range(20, 140, 20)),
    ),
    TableStory(
        "A stall notes how its ice cream sold each day.",
        "Sales",
        ("Low", "Steady", "High"),
        {
            "Day": ("Weekday", "Weekend"),
            "Pitch": ("Station", "Park", "Beach"),
            "Sky": ("Grey", "Blue"),
        },
        ("Degrees", range(10, 34, 4)),
    ),
)
