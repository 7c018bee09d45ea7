package cdk8s

import "github.com/crdbind/crdbind/generator/model"

// names holds what one package exports. Classes and their props choose first, and a later name that is taken gains
// an underscore.
type names struct {
	props map[*model.Kind]string
	// types holds a type's name, and then its aliases.
	types map[*model.Type][]string
}

func className(k *model.Kind) string { return k.Schema.Ref.Name }

func chooseNames(kinds []*model.Kind, types []*model.Type) names {
	taken := map[string]bool{}
	claim := func(name string) string {
		for taken[name] {
			name += "_"
		}
		taken[name] = true
		return name
	}
	n := names{map[*model.Kind]string{}, make(map[*model.Type][]string, len(types))}
	for _, k := range kinds {
		claim(className(k))
	}
	for _, k := range kinds {
		n.props[k] = claim(className(k) + "Props")
	}
	for _, t := range types {
		for _, name := range append([]string{t.Name}, t.Aliases...) {
			// A kind that another kind holds is a plain value there, and its own name is the class's.
			if t.Kind != nil {
				name += "Manifest"
			}
			n.types[t] = append(n.types[t], claim(name))
		}
	}
	return n
}
