// Package diff says what changed between two releases of CRDs or schema documents, and whether that breaks anything.
//
// [Compare] takes two models as generator.Load gives them, and returns a [Finding] for each change. A change that can
// refuse a value is judged in three steps: it is safe if the old schema provably implied it, breaking if a search finds
// an object that shows it, and otherwise as severe as its rule says, or risky where other constraints leave doubt.
// [Try] says what the findings do to a user's own objects, and [Accept] marks those that a team has agreed to. A [Report]
// prints them, and gates on the rest.
//
// What the API server does with an object or a CRD is not written here: the package asks those under internal/kube.
package diff
