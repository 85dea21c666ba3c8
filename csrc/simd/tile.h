/* Transposes an 8x8 tile in each strip of eight lanes. */
FS_INLINE void transpose(Vec tile[8]) {
    FS_UNROLLED(pass, 3) {
        Vec zipped[8];
        FS_UNROLLED(i, 4) {
            zipped[2 * i] = v_zip_low(tile[i], tile[i + 4]);
            zipped[2 * i + 1] = v_zip_high(tile[i], tile[i + 4]);
        }
        FS_UNROLLED(i, 8) tile[i] = zipped[i];
    }
}
