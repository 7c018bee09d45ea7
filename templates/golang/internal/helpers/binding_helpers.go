package helpers

import "encoding/json"

// deepCopyBound copies a type that the config chose: by its DeepCopyInto method, or else by way of its JSON.
// A value that has no JSON is assigned.
func deepCopyBound[T any](in, out *T) {
	if copier, ok := any(in).(interface{ DeepCopyInto(*T) }); ok {
		copier.DeepCopyInto(out)
		return
	}
	var copied T
	if data, err := json.Marshal(in); err != nil || json.Unmarshal(data, &copied) != nil {
		copied = *in
	}
	*out = copied
}
