import io
import random
import weakref

from PIL import Image, ImageSequence

from hanoi.drawing import gif


def lamp_centres(frame):
    margin = (frame.width - frame.height) // 10 // 2
    lamps = frame.convert("RGB").crop((margin, margin, frame.width - margin, frame.height - margin))
    return lamps.resize((20, 10), Image.Resampling.NEAREST).tobytes()


def test_every_frame_plays_back_exactly():
    chance, frames = random.Random(1), [(Image.new("RGB", (20, 10), (30, 30, 30)), 40)]
    for count in 1, 0, 30, 200, 2:
        picture = frames[-1][0].copy()
        for _ in range(count):
            place = chance.randrange(20), chance.randrange(10)
            picture.putpixel(place, chance.choice([(30, 30, 31), (30, 30, 30), (200, 30, 90)]))
        frames.append((picture, 40 * (count + 1)))
    played = ImageSequence.Iterator(Image.open(io.BytesIO(gif.encode(frames))))
    assert [(lamp_centres(frame), frame.info["duration"]) for frame in played] == [
        (picture.tobytes(), duration_ms) for picture, duration_ms in frames
    ]


def test_memory_does_not_grow_with_the_length_of_a_recording(monkeypatch):
    made, most_alive, quantize = [], [], Image.Image.quantize

    def quantize_and_count(*arguments):
        picture = quantize(*arguments)
        made.append(weakref.ref(picture))
        most_alive.append(sum(reference() is not None for reference in made))
        return picture

    monkeypatch.setattr(Image.Image, "quantize", quantize_and_count)
    gif.encode((Image.new("RGB", (3, 4), (50 + level, 0, 0)), 40) for level in range(20))
    assert len(made) == 20
    assert max(most_alive) <= 2
