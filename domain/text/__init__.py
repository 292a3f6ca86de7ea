"""All words, in both languages: narration and the rulebook."""
