// The letters A, B and C, drawn as strokes so that they need no font.

function arc(centre, radius, from, to) =
    [for (step = [0:6]) let (angle = from + (to - from) * step / 6) centre + radius * [cos(angle), sin(angle)]];

// Each letter is a list of lines, within a square of side 1 round the origin.
letter_lines = [
    [[[-0.4, -0.5], [0, 0.5], [0.4, -0.5]], [[-0.26, -0.17], [0.26, -0.17]]],
    [concat([[-0.32, 0.03]], arc([0.06, 0.265], 0.235, -90, 90), [[-0.32, 0.5], [-0.32, -0.5]],
            arc([0.1, -0.235], 0.265, -90, 90), [[-0.32, 0.03]])],
    [arc([0.08, 0], 0.5, 50, 180), arc([0.08, 0], 0.5, 180, 310)],
];

// Peg 0 is A.
module peg_letter(peg, height) {
    for (line = letter_lines[peg], end = [1:len(line) - 1])
        hull() for (point = [line[end - 1], line[end]]) translate(point * height) circle(d = height / 5, $fn = 8);
}
