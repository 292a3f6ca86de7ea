"""The id of every rule, which rolls, effects and refusals cite."""

from enum import StrEnum
from typing import Final


class Rule(StrEnum):
    NUMBER_ROUNDING = "number.rounding"
    SCENARIO_CHOICE = "scenario.choice"
    HEX_GRID = "hex.grid"
    HEX_SIDES = "hex.sides"
    HEX_SEA = "hex.sea"
    HEX_HULL = "hex.hull"
    HEX_SAIL = "hex.sail"
    HEX_LAUNCH = "hex.launch"
    TERRAIN_MAP = "terrain.map"
    TERRAIN_MOVE = "terrain.move"
    TERRAIN_COVER = "terrain.cover"
    TERRAIN_FIRE = "terrain.fire"
    TERRAIN_ISLANDS = "terrain.islands"
    TABLE_SIDES = "table.sides"
    WEAPON_ARC = "weapon.arc"
    TABLE_GRID = "table.grid"
    TABLE_DRY = "table.dry"
    MOVE_PATH = "move.path"
    WATER_SLOWS = "water.slows"
    MELEE_ZONE = "melee.zone"
    FIRE_REACH = "fire.reach"
    FIRE_AMMUNITION = "fire.ammunition"
    TURN_FIRST = "turn.first"
    TURN_ACTION = "turn.action"
    TURN_ATTACKS = "turn.attacks"
    TURN_PHASE = "turn.phase"
    TURN_LIMIT = "turn.limit"
    DEADLINE_TIMER = "deadline.timer"
    DEADLINE_MISSED = "deadline.missed"
    DEADLINE_CLAIM = "deadline.claim"
    UNIT_OUT = "unit.out"
    ROSTER_SIZE = "roster.size"
    ROSTER_SCALE = "roster.scale"
    ROSTER_POINTS = "roster.points"
    SKIRMISH_VICTORY = "skirmish.victory"
    ATTACK_TARGET = "attack.target"
    AIM_PART = "aim.part"
    AIM_HALVED = "aim.halved"
    ATTACK_ROLL = "attack.roll"
    EVADE_TARGET = "evade.target"
    EVADE_ROLL = "evade.roll"
    ATTACK_CONTEST = "attack.contest"
    ATTACK_FAILED_EVASION = "attack.failed-evasion"
    DAMAGE_AMOUNT = "damage.amount"
    HIT_LOCATION = "hit.location"
    HIT_WEAPON = "hit.weapon"
    CRITICAL_ROLL = "critical.roll"
    CRITICAL_AIMED = "critical.aimed"
    DAMAGE_WRECKED_PART = "damage.wrecked-part"
    DAMAGE_ARMOR = "damage.armor"
    DAMAGE_WEAPON = "damage.weapon"
    WRECK_CHECK = "wreck.check"
    WRECK_DAMAGE = "wreck.damage"
    CORE_ROLL = "core.roll"
    WRECK_EFFECT = "wreck.effect"
    BODY_PARTS = "body.parts"
    TABLE_RESULTS = "table.results"
    ATTACK_AREA = "attack.area"
    UNIT_FALLEN = "unit.fallen"
    RATING_ROLL = "rating.roll"
    RATING_DAMAGE = "rating.damage"
    RATING_MODIFIERS = "rating.modifiers"
    RATING_UNIT = "rating.unit"
    RATING_COUNTER = "rating.counter"
    CARRIER_HULL = "carrier.hull"
    CARRIER_DECK = "carrier.deck"
    CARRIER_SAIL = "carrier.sail"
    CARRIER_NO_ZONE = "carrier.no-zone"
    CARRIER_TARGET = "carrier.target"
    CARRIER_DEFENCE = "carrier.defence"
    CARRIER_IMMUNE = "carrier.immune"
    CARRIER_NO_PLACEMENT = "carrier.no-placement"
    CARRIER_MINES = "carrier.mines"
    VICTORY_SUNK = "victory.sunk"
    VICTORY_DAMAGE = "victory.damage"
    VICTORY_KILLS = "victory.kills"
    LAUNCH_CATAPULT = "launch.catapult"
    LAUNCH_ANGLE = "launch.angle"
    LAUNCH_NO_BOOSTER = "launch.no-booster"
    LAUNCH_RAIL = "launch.rail"
    LAND_VERTICAL = "land.vertical"
    LAND_AUTO = "land.auto"
    LAND_CLUMSY = "land.clumsy"
    LAND_BOARD = "land.board"
    RESUPPLY_DECLARE = "resupply.declare"
    RESUPPLY_COMPLETE = "resupply.complete"
    RESUPPLY_EXCLUDED = "resupply.excluded"
    RESUPPLY_INTERRUPTED = "resupply.interrupted"
    RESUPPLY_HANDED_OVER = "resupply.handed-over"
    MISSILE_ISSUE = "missile.issue"
    MISSILE_FIRE = "missile.fire"
    MISSILE_ROLL = "missile.roll"
    MISSILE_SUBSTITUTE = "missile.substitute"
    MISSILE_DOUBLE = "missile.double"
    ATTACK_ENEMY = "attack.enemy"
    ATTACK_SPREAD = "attack.spread"
    ABILITY_USE = "ability.use"
    ABILITY_AID = "ability.aid"
    ABILITY_EFFECTS = "ability.effects"
    MORALE_RALLY = "morale.rally"
    GEAR_PURGE = "gear.purge"
    MINES_LAY = "mines.lay"
    TURN_REACTION = "turn.reaction"
    MATCH_OVER = "match.over"
    MATCH_VERSION = "match.version"
    DICE_READY = "dice.ready"
    DICE_JOINT = "dice.joint"
    DICE_TABLE = "dice.table"
    DICE_NEEDED = "dice.needed"
    DICE_UNUSED = "dice.unused"
    TAPE_FACTS = "tape.facts"
    REFEREE_ONLY = "referee.only"
    REFEREE_WAIVER = "referee.waiver"
    REFEREE_MODIFIER = "referee.modifier"
    REFEREE_ADJUDICATE = "referee.adjudicate"
    ENTRY_SIGNED = "entry.signed"
    ENTRY_FRESH = "entry.fresh"
    DISPUTE_RAISE = "dispute.raise"
    DISPUTE_ANSWER = "dispute.answer"
    DISPUTE_APPEAL = "dispute.appeal"
    RULING_DISPUTE = "ruling.dispute"
    RULING_REWIND = "ruling.rewind"
    RULING_AMEND = "ruling.amend"
    RULING_TAKE_BACK = "ruling.take-back"
    RULING_CORRECT = "ruling.correct"
    RULING_CLOCK = "ruling.clock"
    RULING_SET_CLOCK = "ruling.set-clock"
    RULING_FORFEIT = "ruling.forfeit"
    RULING_RESULT = "ruling.result"


WAIVABLE: Final = frozenset(
    {
        Rule.ABILITY_USE,
        Rule.ATTACK_ENEMY,
        Rule.ATTACK_TARGET,
        Rule.CARRIER_NO_PLACEMENT,
        Rule.CARRIER_SAIL,
        Rule.FIRE_REACH,
        Rule.LAND_AUTO,
        Rule.MELEE_ZONE,
        Rule.MISSILE_FIRE,
        Rule.MORALE_RALLY,
        Rule.MOVE_PATH,
        Rule.RATING_MODIFIERS,
        Rule.RESUPPLY_HANDED_OVER,
        Rule.TERRAIN_FIRE,
        Rule.TERRAIN_MOVE,
        Rule.TURN_ACTION,
        Rule.TURN_ATTACKS,
        Rule.UNIT_FALLEN,
        Rule.WEAPON_ARC,
    }
)
"""The rules of reach and permission. Dice, damage, ammunition and victory can't be waived."""

AWARDED: Final = frozenset({Rule.RULING_FORFEIT, Rule.RULING_RESULT})
"""The rules under which a referee gives a result."""
