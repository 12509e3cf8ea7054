"""The `help` command. The text for every command is kept here, so that showing it does not load the
code of all the other commands."""

from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..parts import Parts

topic = Topic(repeatable=True)
# These are separate strings, because a crowded heap may have no gap for one long one.
HELP = (
    "help                         this list",
    "status                       where the puzzle stands",
    "info                         versions and wiring",
    "events on|off                the lines that start with *",
    "faults                       what has gone wrong",
    "faults clear                 empty that list",
    "new N [FROM TO] | POS [TO]   show another puzzle",
    "run                          go on",
    "pause                        wait after this move",
    "step                         pause and make one move",
    "back                         pause and take one back",
    "seek K                       jump to after K moves",
    "pace MS                      milliseconds per move",
    "stay                         restart the idle timer",
    "leave                        return to the home mode now",
    "mode show|play|clock         choose the home mode",
    "rules [RULES]                classic, cyclic or adjacent",
    "play [N | POS]               start a game",
    "deal [N]                     start a game from a scramble",
    "press PEG                    as a tap on its button",
    "undo                         take back your move",
    "hint                         the best next move",
    "scores [RULES]               games, wins and best scores",
    "scores clear                 forget them",
    "setup PUZZLE                 a tower that waits for a program's moves",
    "setup off                    the program has ended, so go home soon",
    "move FROM TO                 make a program's move",
    "move done                    whether its disk has landed",
    "brightness PERCENT           1 to 100",
    "palette NAME                 colour the disks; info has the names",
    "mute [on|off]                silence the buzzer",
    "sleep                        go dark until a press",
    "off                          go dark until on, even after a restart",
    "on                           wake up",
    "stop                         stop the servos at once, and pause",
    "release                      let the servos go limp, and pause",
    "confirm [POS]                the real disks stand like this",
    "jog SERVO US [US_PER_S]      move one servo by hand",
    "test PEG COLOUR              light one tower",
    "test off                     end that test",
    "bench solver N               time the solver",
    "bench loop                   time the next 60 frames",
    "bench result                 what they took",
    "clock SINCE NOW MS           set the clock, in Unix seconds",
    "time NOW                     set the clock module alone",
    "stream K COUNT PUZZLE        moves in binary, for programs",
    "view                         status and pixels, for programs",
    "config                       the settings in use, for programs",
    "record                       all that it saves, for programs",
    "wires FROM                   the bytes last sent to the LEDs",
    "journal on                   record the outputs, for programs",
    "journal FROM                 read that record",
    "journal off                  end it, and the rest of a self-test",
    "rehearse K SCRIPT [PUZZLE]   run a hidden show, for programs",
    "rehearsal FROM               read its journal",
    "rehearsal next FROM          the same, once there is a block of it",
    "rehearsal start K SCRIPT ... rehearse, and then rehearsal next 0",
    "capture on                   capture the output pins, for programs",
    "capture FROM                 read that capture",
    "health                       status and timers, for programs",
    "save                         save the progress in a second",
    "restored                     where a restart would begin",
)


@topic.command("help")
def _help(parts: "Parts") -> list[str]:
    return list(HELP)
