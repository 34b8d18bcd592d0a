/**
 * A stored run is resumed and replayed in worlds built as its own were, so a change to what the same seed gives
 * needs a new edition. The second closes the gaps of empty slots, makes new records look like the old ones, gives
 * phones and cards valid numbers, and lets git see the agent's changes.
 */
export const LATEST_EDITION = 2;
