"""The words that the checker knows. All others it learns from the list itself."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _any_of(words: frozenset[str]) -> str:
    return f"(?:{'|'.join(sorted(words))})"


FROM = _words("from off source src origin von vom de du desde da dal dalla van från fra из с со от")
FROM |= _words("从 從 由")
TO = _words("to onto into target destination dest dst nach zu zum auf vers à hacia hasta para naar")
TO |= _words("till на в 到 至 向")
VIA = _words("using via with through aux auxiliary spare helper temp über usando 助")
PEG = _words("peg rod pole tower stack post pin pillar needle stab turm torre tour poste")
PEG |= _words("the la стержня стержень")
DISK = _words("disk disc ring plate piece size scheibe disque disco schijf dysk диск 盘 盤 판")
DISK_FILLERS = _words("number no nr num of n")  # as in "disk number 3"
STEP = _words("step move turn schritt zug paso passo movimiento étape coup шаг ход 第")
MOVING = _words("move moves moved moving put place take shift transfer")
DISKS = _words(
    "disks discs rings plates scheiben disques discos dischi schijven дисков диска 个 枚"
)
MOVES = _words("moves steps movements züge zügen schritte movimientos pasos movimentos passos")
MOVES |= _words("mosse coups déplacements mouvements étapes zetten ходов шагов 步 次 回")
# A number with one of these after it, or one of the next before it, is not a disk or a peg.
UNITS = DISKS | MOVES | _words("ms us μs ns s sec seconds left remaining more")
QUANTITIES = _words("step depth level time count total left remaining height")
COLUMN_NAMES = FROM | TO | VIA | PEG | DISK | DISK_FILLERS | STEP
# All that a plain English move needs besides its disk and pegs.
MOVE_WORDS = COLUMN_NAMES | MOVING | _words("a top on it and")
SIZES = (
    *("tiny", "smallest", "xs", "smaller", "small", "little", "s", "小"),
    *("medium", "middle", "mid", "m", "中"),
    *("big", "large", "l", "大", "larger", "bigger", "huge", "xl", "giant", "biggest", "largest"),
)
# As in "the top disk", which names no disk in particular.
PLACES_IN_A_PILE = _words("top topmost upper bottom lower next last single one smallest largest")

FORWARD_ARROWS = frozenset(">→⟶⇒⟹➡➔➜⇨►▶")
BACKWARD_ARROWS = frozenset("<←⟵⇐⬅")
ARROWS = FORWARD_ARROWS | BACKWARD_ARROWS

# Names for the first, second and third peg: by where it stands, and by what it is for.
PLACES = (
    _words("left l first one i links linke gauche izquierda esquerda sinistra 左 甲 一 а α"),
    _words("middle mid m center centre c second two ii mitte mittlere milieu centro medio meio")
    | _words("中 乙 二 б β"),
    _words("right r third three iii rechts rechte droite derecha direita destra 右 丙 三 в γ"),
)
ROLES = (
    _words("source src start from origin initial init begin beg original origen origem origine")
    | _words("quelle départ depart inicio s f o i b q"),
    _words("auxiliary auxillary aux spare temp tmp temporary helper help via using buffer middle")
    | _words("mid intermediate inter extra other by auxiliar auxiliaire hilf hilfe ablage")
    | _words("intermédiaire a h t s m v u i b e x"),
    _words("destination dest dst des target goal end to final finish destino destinazione ziel")
    | _words("arrivée arrivee fin d t g e f z"),
)

_SINGLE, _PLURAL = _any_of(DISK - {"size"}), _any_of(DISKS)
SEVERAL_DISKS = re.compile(
    rf"(?:\b(?:all|the)|[2-9]|\d\d)[\s-]*(?:{_PLURAL}|{_SINGLE}\(s\))|\b(?:whole|entire)\b", re.I
)
# A line with one of these is about the whole puzzle, or a part of it, and not about one move.
HEADING = re.compile(
    rf"{SEVERAL_DISKS.pattern}|hano[iï]|ханой|汉诺|ハノイ|\b(?:{_PLURAL}|{_any_of(MOVES)}|solv\w+"
    r"|solution|puzzle|goal|total|(?:a|the) (?:tower|stack) (?:from|of|is|was|has))\b"
    r"|\b(?:source|src|start|target|destination|dest|dst)(?: \w+)?\s*[:=]",
    re.I,
)
STATED_DISKS = re.compile(
    rf"(?<![\w-])(\d+)[\s-]*(?:{_PLURAL}|{_SINGLE}\(s\)|(?<=-){_SINGLE})"
    rf"|\b(?:{_PLURAL}|n|height)\s*[:=?]\s*(\d+)\b",
    re.I,
)
CRASH = re.compile(
    r"traceback|exception|(?<!no )(?<!without )(?<!out any )error\b|segmentation fault|segfault"
    r"|core dumped|stack ?(?:overflow|smashing|level too deep)|\bpanic|\bfatal\b|\babort|\bkilled\b"
    r"|\bterminate called|interrupt|limit exceeded|timed out|truncated|\bsig(?:segv|abrt|kill)"
    r"|(?:exit(?:ed with)? (?:code|status)|process returned|return value):? -?[1-9]"
    r'|^file ".*", line \d|^at \S+ ?\(.*\)$|^\^c$|speicherzugriffsfehler|violación de segmento'
    r"|erreur de segmentation|段错误|ошибка",
    re.I | re.M,
)
PROGRAM = re.compile(
    r"\bdef \w+\(|\bprint(?:f|ln)?!?\(|#include|console\.(?:log|write)|\bcout\s*<<|\bvoid \w+\(",
    re.I,
)
