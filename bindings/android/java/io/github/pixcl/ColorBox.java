package io.github.pixcl;

/**
 * The Toolkit's 3D table. Its sides may differ and it is read trilinearly, whereas the lut filter
 * reads a cube tetrahedrally. The two agree on a fine enough cube, so that is made from it.
 */
final class ColorBox {
    private static final int MAX_SIDE = 256;
    private static final int FEWEST_CELLS = 32;
    private static final int MOST_CELLS = 64;

    private final byte[] values;
    private final int[] cells;

    ColorBox(byte[] values, int sizeX, int sizeY, int sizeZ) {
        String size = sizeX + "x" + sizeY + "x" + sizeZ;
        if (Math.min(sizeX, Math.min(sizeY, sizeZ)) < 2 || Math.max(sizeX, Math.max(sizeY, sizeZ)) > MAX_SIDE) {
            throw new IllegalArgumentException("a 3D table has 2 to " + MAX_SIDE + " entries a side, not " + size);
        }
        int length = 4 * sizeX * sizeY * sizeZ;
        if (values.length < length) {
            throw new IllegalArgumentException(
                    "a 3D table of " + size + " has " + length + " bytes, not " + values.length);
        }
        this.values = values;
        this.cells = new int[] {sizeX - 1, sizeY - 1, sizeZ - 1};
    }

    /** Returns the cube as a picture, with a square for each blue from the top. */
    Frame asStack() {
        int fine = cubeCells();
        int side = fine + 1;
        byte[] cube = new byte[4 * side * side * side];
        int[] place = new int[3];
        for (int i = 0; i < side * side * side; i++) {
            place[0] = i % side;
            place[1] = i / side % side;
            place[2] = i / side / side;
            for (int channel = 0; channel < 3; channel++) {
                cube[4 * i + channel] = (byte) Math.round(sample(place, fine, 2, 0, channel));
            }
            cube[4 * i + 3] = (byte) 255;
        }
        return Frame.of(cube, Layout.RGBA, side, side * side);
    }

    /** Prefers a cube that has an entry wherever the box has one. */
    private int cubeCells() {
        int most = Math.max(MOST_CELLS, Math.max(cells[0], Math.max(cells[1], cells[2])));
        int count = FEWEST_CELLS;
        while (count < most && (count % cells[0] != 0 || count % cells[1] != 0 || count % cells[2] != 0)) {
            count++;
        }
        return count;
    }

    /** Interpolates along this axis and those below it, within the slice that those above have chosen. */
    private double sample(int[] place, int fine, int axis, int slice, int channel) {
        if (axis < 0) {
            return values[4 * slice + channel] & 0xff;
        }
        int low = slice * (cells[axis] + 1) + place[axis] * cells[axis] / fine;
        int beyond = place[axis] * cells[axis] % fine;
        double level = sample(place, fine, axis - 1, low, channel);
        return beyond == 0 ? level : level + (sample(place, fine, axis - 1, low + 1, channel) - level) * beyond / fine;
    }
}
