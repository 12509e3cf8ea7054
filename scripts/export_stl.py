"""Exports the printable parts, and checks that each is one closed solid that fits the bed, and
that the arm does not run into itself. Prints the lift servo's load, from the meshes' volumes."""

import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
CAD = ROOT / "hardware/cad"
OUTPUT = ROOT / "build/stl"
BED_MM = 180
PLA_G_PER_MM3 = 0.00124  # solid, which no print exceeds
BOUGHT_G = 9 + 1.2 + 1.5 + 3  # grip servo, magnet, washer, screws and cable
FRICTION = 0.35  # plastic on steel
LOAD_OFFSET_MM = 55  # from the crank pin to the head, as if all the weight were there
PEAK_ACCELERATION_G = 0.3
STALL_N_MM = 118  # 1.2 kg·cm, the lowest that vendors give for an SG90

Point = tuple[float, ...]


def dimension(name: str) -> float:
    found = re.search(rf"^{name} = ([\d.]+);", (CAD / "dimensions.scad").read_text(), re.MULTILINE)
    assert found, name
    return float(found[1])


def openscad(source: str, output: Path, **settings: object) -> subprocess.CompletedProcess[str]:
    defines = [f"-D{name}={value!r}".replace("'", '"') for name, value in settings.items()]
    command = ["openscad", "--export-format=asciistl", "-o", output, *defines, CAD / source]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def export(name: str, source: str, settings: dict[str, object]) -> float:
    """Returns the part's volume in cubic millimetres."""
    path = OUTPUT / f"{name}.stl"
    result = openscad(source, path, **settings)
    if result.returncode:
        sys.exit(f"{name}: {result.stderr}")
    lines = re.findall(r"vertex (.*)", path.read_text())
    points = [tuple(map(float, line.split())) for line in lines]
    faces = list(zip(points[::3], points[1::3], points[2::3], strict=True))
    edges = Counter((face[index - 1], face[index]) for face in faces for index in range(3))
    if any(count != 1 or edges[end, start] != 1 for (start, end), count in edges.items()):
        sys.exit(f"{name} is not watertight")
    if not _is_one_piece(list(edges)):
        sys.exit(f"{name} is in several pieces")
    size = [max(axis) - min(axis) for axis in zip(*points, strict=True)]
    if max(size) > BED_MM:
        sys.exit(f"{name} does not fit a {BED_MM} mm bed")
    print(f"{path.name:<18}watertight, {' × '.join(f'{length:.0f}' for length in size)} mm")
    return sum(map(_volume_to_origin, faces))


def _is_one_piece(edges: list[tuple[Point, Point]]) -> bool:
    reached = {edges[0][0]}
    while further := {end for start, end in edges if start in reached} - reached:
        reached |= further
    return all(start in reached for start, _ in edges)


def _volume_to_origin(face: tuple[Point, Point, Point]) -> float:
    a, b, c = face
    return sum(a[i - 2] * (b[i - 1] * c[i] - b[i] * c[i - 1]) for i in range(3)) / 6


def check_pose(lift: float, grip: float) -> None:
    output = OUTPUT.parent / f"clashes_{lift:g}_{grip:g}.stl"
    result = openscad("arm.scad", output, part="clashes", lift=lift, grip=grip, **{"$fn": 16})
    if "top level object is empty" not in result.stderr:
        sys.exit(f"The arm hits itself at lift {lift}, grip {grip}: see {output}\n{result.stderr}")


def main() -> None:
    OUTPUT.mkdir(parents=True, exist_ok=True)
    disks = int(dimension("disks"))
    parts: dict[str, tuple[str, dict[str, object]]] = {}
    for name in "base", "turret", "crank", "carriage", "magnet_arm", "stand_base", "stand_tower":
        parts[name] = ("stand.scad" if name.startswith("stand") else "arm.scad", {"part": name})
    for size in range(1, disks + 1):
        parts[f"disk_{size}"] = ("arm.scad", {"part": "disk", "size": size})
    travel, open_angle = dimension("servo_travel"), dimension("grip_open_angle")
    poses = [(-travel, 0), (0, open_angle / 3), (travel, open_angle)]
    with ThreadPoolExecutor(2) as pool:
        volumes = dict(
            zip(parts, pool.map(lambda name: export(name, *parts[name]), parts), strict=True)
        )
        list(pool.map(lambda pose: check_pose(*pose), poses))
    print(f"No clashes in {len(poses)} poses of the arm.")
    lifted = volumes["carriage"] + volumes["magnet_arm"] + volumes[f"disk_{disks}"]
    mass_g = lifted * PLA_G_PER_MM3 + BOUGHT_G
    binding = 1 + 2 * FRICTION * LOAD_OFFSET_MM / dimension("slider_h")
    torque_n_mm = mass_g * 0.00981 * (1 + PEAK_ACCELERATION_G) * binding * dimension("crank_radius")
    print(
        f"The lift raises {mass_g:.0f} g and needs at most {torque_n_mm:.0f} N·mm: "
        f"a margin of {STALL_N_MM / torque_n_mm:.1f} times below stall."
    )


if __name__ == "__main__":
    main()
