package field

// In gives the value to which the path leads from a root, or nil.
func (p *Path) In(value any) any {
	for _, step := range p.Steps() {
		object, _ := value.(map[string]any)
		items, _ := value.([]any)
		if key, isKey := step.(string); isKey {
			value = object[key]
		} else if index := step.(int); index < len(items) {
			value = items[index]
		} else {
			return nil
		}
	}
	return value
}
