"""The words that the checker knows. It learns all others from the list itself."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _any_of(words: frozenset[str]) -> str:
    return f"(?:{'|'.join(sorted(words))})"


# Words that say what the peg after them is. Every kind of arrow has been turned into → or ←.
FROM = _words("from off was ← von vom de du desde da dal dalla van från fra из с со от 从 從 由")
TO = _words("to onto into → nach zu zum auf vers à hacia hasta para naar till на в 到 至 向")
ON = _words("on at")  # a target only in a line that also says "from", or "put"
VIA = _words("using via with through über usando 助")
# Nouns that do the same, as in "source A", a JSON key or a table's header.
SOURCE = _words("source src origin start quelle origen origem")
TARGET = _words("target destination dest dst end goal ziel destino")
SPARE = _words("aux auxiliary spare helper temp")
# Words that may stand between one of those and the peg's name.
PEG = _words("peg rod pole tower stack post pin pillar needle stab turm torre tour poste")
PEG |= _words("the top of la стержня стержень")

DISK = _words("disk disc ring plate piece size scheibe disque disco schijf dysk диск 盘 盤 판")
DISK_FILLERS = _words("number no nr num of id")  # as in "disk number 3"
DISKS = _words("disks discs rings plates scheiben disques discos dischi schijven дисков диска")
STEP = _words("step turn schritt zug paso passo movimiento étape coup шаг ход")
MOVES = _words("moves steps movements züge zügen schritte movimientos pasos movimentos passos")
MOVES |= _words("mosse coups déplacements mouvements étapes zetten ходов шагов 步 次 回")
MOVING = _words("move moves moved moving put place take shift transfer drop go goes")
# A number is a count, and so no disk or peg, if a unit follows it or a quantity comes before it.
UNITS = DISKS | MOVES | _words("ms us μs ns sec seconds left remaining more")
QUANTITIES = STEP | _words("depth level time count total remaining height of")

COLUMN_NAMES = FROM | TO | SOURCE | TARGET | PEG | DISK | DISK_FILLERS | STEP | {"move", "moved"}
SEQUENCE = _words("first then next now finally lastly")
# All that a plainly worded move needs, besides its disk and its pegs.
PLAIN = COLUMN_NAMES | ON | VIA | SPARE | MOVING | SEQUENCE | _words("it and back")
# Words of a title, or of a line that traces the program's calls.
TITLE = _words("hanoi hanoï solve solving solution puzzle goal task problem call calling return")
TITLE |= _words("returning entering leaving exit recursive recursion")

QUOTING = _words("example instance g means says again")  # "g" is from "e.g."

NEGATION = re.compile(
    r"n['’]t\b|\b(?:not|cannot|never|unable|fail\w*|illegal|invalid|impossible|nicht|pas)\b", re.I
)

# Words for disks, from the smallest. line.py joins "second smallest" into one word.
SIZES = (
    *("tiniest", "tiny", "smallest", "xs", "secondsmallest", "smaller", "small", "little", "s"),
    *("小", "thirdsmallest", "medium", "middle", "mid", "m", "中", "thirdlargest", "big", "large"),
    *("l", "大", "larger", "bigger", "secondlargest", "huge", "xl", "giant", "biggest", "largest"),
)
# The disk that a word means in any list. Negative numbers count from the largest.
RANKS = {"smallest": 1, "secondsmallest": 2, "thirdsmallest": 3, "largest": -1, "biggest": -1}
RANKS |= {"secondlargest": -2, "thirdlargest": -3}
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANKS |= {word: disk for disk, word in enumerate(NUMBERS, 1)}

# Names for the first, second and third peg: by where it stands, and by what it is for.
PLACES = (
    _words("left west l first one i links linke gauche izquierda esquerda sinistra 左 甲 一 а α"),
    _words("middle mid m center centre c second two ii mitte mittlere milieu centro medio meio")
    | _words("中 乙 二 б β"),
    _words("right east r third three iii rechts rechte droite derecha direita destra 右 丙 三 в γ"),
)
ROLES = (
    SOURCE
    | _words("from initial init begin beg original origine départ depart inicio s f o i b q"),
    SPARE
    | _words("auxillary tmp temporary help via using buffer middle mid intermediate inter extra")
    | _words("other by auxiliar auxiliaire hilf hilfe ablage intermédiaire a h t s m v u i b e x"),
    TARGET | _words("des to final finish destinazione arrivée arrivee fin d t g e f z"),
)
PEG_NAMES = frozenset().union(*PLACES, *ROLES) - {"from", "to", "by", "via", "using", "other"}

ROLE_OF_MARKER = dict.fromkeys(FROM, "from") | dict.fromkeys(TO, "to")
ROLE_OF_MARKER |= dict.fromkeys(ON, "on") | dict.fromkeys(VIA, "via")
ROLE_OF_NOUN = dict.fromkeys(SOURCE, "from") | dict.fromkeys(TARGET, "to")
ROLE_OF_NOUN |= dict.fromkeys(SPARE, "via")

_SINGLE, _PLURAL = _any_of(DISK - {"size"}), _any_of(DISKS)
# These two are searched for in a line's tokens, joined by spaces.
COUNTED_DISKS = re.compile(
    rf"\b(?:all|both|[2-9]|\d\d|two|three|four|five|n 1)(?: the| top| small\w*| remaining)*"
    rf" (?:{_PLURAL}|{_SINGLE} s)\b|(?<!第 )\b[2-9] [个枚]"
)
PILE = re.compile(
    rf"\b(?:{_PLURAL}|whole|entire|everything|all|both|them|rest|sub ?(?:tower|stack)"
    r"|(?:tower|stack|pile) (?:from|of|is|was|has|moves))\b"
)
STATED_DISKS = re.compile(
    rf"(?<![\w-])(\d+)[\s-]*(?:{_PLURAL}|{_SINGLE}\(s\)|(?<=-){_SINGLE})"
    rf"|\b(?:{_PLURAL}|n|height)\s*[:=?]\s*(\d+)\b",
    re.I,
)
NAMED_DISK = re.compile(rf"\b{_SINGLE}\W{{0,4}}(\d+)", re.I)
PROMPT = re.compile(rf"\?|\b(?:enter|input|how|number)\b|^{_PLURAL} ?[:=]", re.I)
# A crash is known by the form of its line, so that a word like "error" in a sentence is not one.
CRASH = re.compile(
    r"^\W*(?:traceback \(|(?:unhandled |uncaught )?exception\b|fatal\b|panic:|terminate called"
    r"|[\w.$]*(?:error|exception)(?:[:!(\[]|$)|ошибка|time limit exceeded|(?:output )?truncated"
    r"|(?:killed|abort\w*|timed out|\w*interrupt\w*|stack ?overflow)\W*\d*$)"
    r"|traceback \(most|exception in thread|(?-i:[a-z]Error): |segmentation fault|core dumped"
    r"|panicked at|stack smashing|stack level too deep|\bsig(?:segv|abrt|kill)\b|^\^c$"
    r"|(?:exit(?:ed with)? (?:code|status)|process returned|return value):? -?[1-9]"
    r"|speicherzugriffsfehler|violación de segmento|erreur de segmentation|段错误",
    re.I,
)
# A planner's move, such as (move d1 d2 peg2), in which a disk stands for the peg that it is on.
PLANNER = re.compile(r"(?:\(move |move\()d(?:isk)?\d+,? (?:\w+,? )?d(?:isk)?\d", re.I)
PROGRAM = re.compile(
    r"\bdef \w+\(|\bprint(?:f|ln)?!?\(|#include|console\.(?:log|write)|\bcout\s*<<|\bvoid \w+\(",
    re.I,
)
