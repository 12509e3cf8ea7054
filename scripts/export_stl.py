"""Exports each part in hardware/stl whose source has changed. Checks that every part is one closed
solid that lies on the bed and fits it, and that the arm does not run into itself. Prints the lift
servo's load, from the meshes' volumes. With --check it only fails if a file is out of date."""

import argparse
import re
import struct
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cad import CAD, HARDWARE, Drawing

OUTPUT = HARDWARE / "stl"
BED_MM = 180
PLA_G_PER_MM3 = 0.00124  # solid, which no print exceeds
BOUGHT_G = 9 + 1.2 + 1.5 + 3  # grip servo, magnet, washer, screws and cable
FRICTION = 0.35  # plastic on steel
LOAD_OFFSET_MM = 60  # from the crank pin to the head, as if all the weight were there
PEAK_ACCELERATION_G = 0.3
STALL_N_MM = 118  # 1.2 kg·cm, the lowest that vendors give for an SG90
_HEADER_BYTES = 80  # of a binary STL file; a count and the faces follow
_FACE = struct.Struct("<12x9f2x")

Point = tuple[float, ...]
Face = tuple[Point, Point, Point]


def dimension(name: str) -> float:
    found = re.search(rf"^{name} = ([\d.]+);", (CAD / "dimensions.scad").read_text(), re.MULTILINE)
    assert found, name
    return float(found[1])


def parts() -> dict[str, Drawing]:
    drawings = {"pico_mount": Drawing("pico_mount.scad")}
    for build, names in {
        "stand": "floor lid tower diffuser",
        "matrix": "grid plate case_left case_middle case_right",
        "pointer": "dial needle",
        "arm": "base turret crank carriage magnet_arm",
    }.items():
        for name in names.split():
            drawings[f"{build}_{name}"] = Drawing(f"{build}.scad", {"part": name})
    for size in range(1, int(dimension("disks")) + 1):
        drawings[f"arm_disk_{size}"] = Drawing("arm.scad", {"part": "disk", "size": size})
    return drawings


def header(drawing: Drawing) -> bytes:
    return f"source {drawing.stamp()}".encode().ljust(_HEADER_BYTES)


def is_current(path: Path, drawing: Drawing) -> bool:
    return path.exists() and path.read_bytes().startswith(header(drawing))


def export(path: Path, drawing: Drawing) -> None:
    command = drawing.command(path, "--export-format=binstl", "--hardwarnings")
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(f"{path.name}: {result.stderr}")
    path.write_bytes(header(drawing) + path.read_bytes()[_HEADER_BYTES:])


def check_mesh(path: Path) -> float:
    """Returns the part's volume in cubic millimetres."""
    corners = _FACE.iter_unpack(path.read_bytes()[_HEADER_BYTES + 4 :])
    faces = [(xyz[:3], xyz[3:6], xyz[6:]) for xyz in corners]
    edges = Counter((face[index - 1], face[index]) for face in faces for index in range(3))
    if any(count != 1 or edges[end, start] != 1 for (start, end), count in edges.items()):
        sys.exit(f"{path.name} is not watertight")
    if not _is_one_piece(list(edges)):
        sys.exit(f"{path.name} is in several pieces")
    axes = list(zip(*(start for start, _ in edges), strict=True))
    size = [max(axis) - min(axis) for axis in axes]
    if max(size) > BED_MM or abs(min(axes[2])) > 0.01:
        sys.exit(f"{path.name} does not lie on a {BED_MM} mm bed")
    print(f"{path.name:<24}watertight, {' × '.join(f'{length:.0f}' for length in size)} mm")
    return sum(map(_volume_to_origin, faces))


def _is_one_piece(edges: list[tuple[Point, Point]]) -> bool:
    unreached: dict[Point, list[Point]] = defaultdict(list)
    for start, end in edges:
        unreached[start].append(end)
    pending = [edges[0][0]]
    while pending:
        pending += unreached.pop(pending.pop(), [])
    return not unreached


def _volume_to_origin(face: Face) -> float:
    a, b, c = face
    return sum(a[i - 2] * (b[i - 1] * c[i] - b[i] * c[i - 1]) for i in range(3)) / 6


def check_pose(swing: float, lift: float, grip: float) -> None:
    pose = {"swing": swing, "lift": lift, "grip": grip}
    drawing = Drawing("arm_assembly.scad", {"part": "clashes", "$fn": 16, **pose})
    with tempfile.TemporaryDirectory() as folder:
        command = drawing.command(Path(folder, "clashes.stl"))
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if "top level object is empty" not in result.stderr:
        sys.exit(
            f'The arm hits itself at {pose}. Open {drawing.source} with part = "clashes" to see '
            f"where.\n{result.stderr}"
        )


def report_load(volumes: dict[str, float]) -> None:
    lifted = "arm_carriage", "arm_magnet_arm", f"arm_disk_{dimension('disks'):.0f}"
    mass_g = sum(volumes[name] for name in lifted) * PLA_G_PER_MM3 + BOUGHT_G
    binding = 1 + 2 * FRICTION * LOAD_OFFSET_MM / dimension("slider_h")
    torque_n_mm = mass_g * 0.00981 * (1 + PEAK_ACCELERATION_G) * binding * dimension("crank_radius")
    print(
        f"The lift raises {mass_g:.0f} g and needs at most {torque_n_mm:.0f} N·mm: "
        f"a margin of {STALL_N_MM / torque_n_mm:.1f} times below stall."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    files = {OUTPUT / f"{name}.stl": drawing for name, drawing in parts().items()}
    stale = [path for path, drawing in files.items() if not is_current(path, drawing)]
    if parser.parse_args().check:
        sys.exit("\n".join(f"Out of date; run `make stl`: {path}" for path in stale) or 0)
    travel, open_angle = dimension("servo_travel"), dimension("grip_open_angle")
    poses = [(-travel, -travel, 0), (0, 0, open_angle / 3), (travel, travel, open_angle)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda path: export(path, files[path]), stale))
        volumes = {path.stem: check_mesh(path) for path in files}
        list(pool.map(lambda pose: check_pose(*pose), poses))
    print(f"No clashes in {len(poses)} poses of the arm.")
    report_load(volumes)


if __name__ == "__main__":
    main()
