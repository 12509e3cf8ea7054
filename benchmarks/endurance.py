"""Flash wear, on real littlefs."""

from hanoi import shim  # noqa: F401

# isort: split
from hanoi.image.boards import MODELS
from hanoi.puzzle.moves import YEAR_S
from hanoi_firmware.saving.saver import PERIOD_MS, SAVE_COST_MS
from support.boards import virtual
from support.flash import LittleFiles

RATED_ERASES = 100_000
SAVES = 300_000


def flash_wear() -> None:
    """littlefs moves the record round the free sectors in turn, so they wear alike."""
    print(f"Flash wear, counted over {SAVES:,} saves")
    files = LittleFiles(model=MODELS["pico_w"])  # it has the fewest sectors to share the wear
    device = virtual(files, puzzle={"mode": "clock"}).link.device
    files.flash.erases.clear()
    for _ in range(SAVES):
        device.director.home.waited_ms += 1
        device.saver.save()
    erases = files.flash.erases
    sharing = sum(count > 100 for count in erases.values())
    saves_to_wear_out = RATED_ERASES * sharing * SAVES / erases.total()
    usual, worst = (saves_to_wear_out * ms / 1000 / YEAR_S for ms in (PERIOD_MS, SAVE_COST_MS))
    print(f"  Pico W: {erases.total():,} erases, shared by {sharing} sectors")
    print(f"  {usual:,.0f} years as a show or clock, {worst:.1f} at the highest rate of saves")


if __name__ == "__main__":
    flash_wear()
