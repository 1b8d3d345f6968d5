// How two numbers share one float between the stages: a slot's column plus ROW_STEP times its row, and its layer plus
// the patch's level over LEVEL_STEPS.
const float ROW_STEP = 2048.0;
const float LEVEL_STEPS = 8.0;
