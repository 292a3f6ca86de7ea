"""A doll carrier battle as a hall plays it: seven players a side, two units each, a tape and real dice."""

NAMES = {
    "red": "アリス ひなた こはる すみれ つばき あかね もみじ さくら いちご ほのか べに うめ ももか あんず",
    "blue": "しずく みなも るり あおい そら うみ なぎさ すい こおり あさぎ つゆ みずき りんどう あやめ",
}
PLAYERS = {"red": "葵 蓮 陽菜 湊 結衣 樹 凛", "blue": "悠真 芽衣 朝陽 紬 大和 杏 律"}
# By side and number. Every other unit is in the water, with a pistol.
SPECIAL = {
    ("red", 5): {"abilities": [{"id": "tea_tray", "name": "Flying tea tray", "manual": True}]},
    ("red", 13): {"abilities": ["double_missile"]},
    ("blue", 14): {"abilities": ["substitute"], "level": "deck", "hp": 12},
}


def hall_setup(**fields):
    """Unit 7 of the red side is `red-7`."""
    players = [
        {"id": f"{side}-player-{number}", "name": name, "side": side}
        for side, names in PLAYERS.items()
        for number, name in enumerate(names.split(), 1)
    ]
    units = [
        {"id": f"{side}-{number}", "name": name, "player": f"{side}-player-{(number + 1) // 2}"}
        | {"level": "surface", "weapons": ["pistol"]}
        | SPECIAL.get((side, number), {})
        for side, names in NAMES.items()
        for number, name in enumerate(names.split(), 1)
    ]
    table = {"scenario": "doll-carrier-battle", "board": "tape", "dice": "table", "first": "red"}
    return table | {"title": "Sunday in the hall", "players": players, "units": units} | fields
