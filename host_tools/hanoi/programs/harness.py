"""The MicroPython that `hanoi run` sends to a board, to run a program and report on it.

Each report is one line: the character REPORT, then a list in JSON. The board waits for the host's
answer, so each move is judged before the next is made. If the answer is `false`, the script raises
an exception at once, because only a traceback can say which line of the program made the move. The
reports "busy" and "free" mark the start and end of time that the board spends on its own work,
which does not count towards the program's time limit.
"""

REPORT = "\x1e"  # ASCII's record separator, which programs do not print

_HARNESS = """
import builtins, io, json, machine, sys, time

class Stop(BaseException):
    pass

stops = []
servos_to_resume = [True] * {servos_were_running!r}

def report(*words):
    print({report!r} + json.dumps(words))
    answer = json.loads(sys.stdin.readline())
    if answer is False:
        stops.append(Stop())
        raise stops[-1]
    return answer

def ask_host(prompt=''):
    print(prompt, end='')
    return report('input')

def end(resets):
    if stops:
        sys.print_exception(stops[0], trace)
    if hanoi.Board.opened:
        hanoi.Board.opened.close()
    print({report!r} + json.dumps(['end', trace.getvalue(), resets]))

def reset_if_stopped():
    # The program has caught Stop with a bare `except:`, so it would catch Ctrl-C too.
    if stops:
        end(True)
        time.sleep(0.2)
        machine.reset()

def watch(hanoi):
    Board = hanoi.Board
    set_up, move, close = Board.set_up, Board.move, Board.close

    def watched_set_up(board, *arguments, **options):
        reset_if_stopped()
        if {rules!r}:
            options['rules'] = {rules!r}
        if servos_to_resume and servos_to_resume.pop():
            status = board.send('status')
            if status.get('why') == 'restarted' and status['power'] == 'on':
                board.send('run')
        report('busy')
        try:
            set_up(board, *arguments, **options)
        except Exception:
            report('free')
            raise
        status = board.send('status')
        report('setup', status['position'], status['to'], status['rules'])
        if {move_ms!r}:
            board.pace({move_ms!r})

    def watched_move(board, source, target):
        reset_if_stopped()
        report('busy')
        try:
            move(board, source, target)
        except hanoi.RefusedError:
            report('refused', source.upper(), target.upper())
            raise
        except Exception:
            report('free')
            raise
        report('move', source.upper(), target.upper())

    def watched_close(board):
        report('busy')
        close(board)
        report('free')

    Board.set_up, Board.move, Board.close = watched_set_up, watched_move, watched_close

# The rest is in no function, so as to leave the program more of the stack.
sys.path.insert(0, '/lib')  # before any hanoi.py of the owner's
try:
    import hanoi
except ImportError:
    report('outdated')
sys.path.pop(0)
watch(hanoi)
builtins.input = ask_host
trace = io.StringIO()
report('free')
try:
    exec(compile({source!r}, {name!r}, 'exec'), {{'__name__': '__main__'}})
except BaseException as error:
    if not (stops or isinstance(error, SystemExit) and not any(error.args)):
        sys.print_exception(error, trace)
end(False)
"""


def harness_for(
    source: str, name: str, rules: str | None, move_ms: int | None, servos_were_running: bool
) -> str:
    """The script that runs this program on a board. If `servos_were_running` when the host stopped
    the firmware, the script starts them again for the program to use.
    """
    return _HARNESS.format(report=REPORT, **locals())
