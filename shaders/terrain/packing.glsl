// How two numbers share one float between the stages.
const float ROW_STEP = 2048.0;
const float LEVEL_STEPS = 8.0;
