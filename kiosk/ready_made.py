"""The names that seats have until their players give their own, each with its colour."""

# Each name says its colour, so the colour is never the only signal. All show on a dark ground.
READY_MADE = {
    "Red": (226, 74, 62),
    "Blue": (74, 144, 232),
    "Green": (76, 180, 96),
    "Gold": (240, 196, 60),
    "Violet": (166, 116, 226),
    "Orange": (244, 140, 48),
    "Teal": (44, 178, 172),
    "Pink": (244, 142, 186),
    "Ivory": (240, 232, 208),
    "Lime": (176, 218, 68),
    "Sky": (146, 206, 246),
    "Copper": (190, 116, 72),
    "Silver": (176, 184, 194),
    "Plum": (176, 78, 150),
    "Mint": (152, 230, 190),
    "Coral": (250, 128, 110),
    "Olive": (148, 150, 62),
    "Indigo": (112, 112, 226),
    "Sand": (214, 184, 134),
    "Lilac": (206, 180, 238),
}
