"""Names and explains the steps that csrc/logic/classic finds in classic 9×9 puzzles."""
