// Package diff says what changed between two releases of CRDs or schema documents, and whether that breaks anything.
//
// [Compare] takes two models as generator.Load gives them, and returns a [Finding] for each change. A change that can
// refuse a value is judged in three steps: it is safe if the old schema provably implied it, breaking if a search finds
// an object that shows it, and otherwise as severe as its rule says, or risky where other constraints leave doubt.
// [Accept] marks the findings that a team has agreed to, [Level.ReachedBy] gates on the rest, and [Write] prints them.
package diff
