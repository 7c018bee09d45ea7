package helpers

// The functions below keep nil apart from empty, as the two encode differently.

func clonePointer[T any](in *T) *T {
	if in == nil {
		return nil
	}
	out := *in
	return &out
}

func deepCopyPointer[T any](in *T, copyInto func(in, out *T)) *T {
	if in == nil {
		return nil
	}
	out := new(T)
	copyInto(in, out)
	return out
}

func deepCopySlice[T any](in []T, copyInto func(in, out *T)) []T {
	if in == nil {
		return nil
	}
	out := make([]T, len(in))
	for i := range in {
		copyInto(&in[i], &out[i])
	}
	return out
}

func deepCopyMap[T any](in map[string]T, copyInto func(in, out *T)) map[string]T {
	if in == nil {
		return nil
	}
	out := make(map[string]T, len(in))
	for key, value := range in {
		var copied T
		copyInto(&value, &copied)
		out[key] = copied
	}
	return out
}
