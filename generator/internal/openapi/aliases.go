package openapi

import "github.com/crdbind/crdbind/generator/model"

// longestAliasChain is more aliases of aliases than people write. Every question about a schema follows its chain, so
// longer ones would cost the square of their length.
const longestAliasChain = 8

// shortenAliases points each alias that is far from its schema straight at it. There must be no cycle of aliases.
func shortenAliases(definitions []*definition) {
	type chain struct {
		end    *model.Type
		length int
	}
	chains := map[*model.Type]chain{}
	var follow func(*model.Type) chain
	follow = func(t *model.Type) chain {
		if t.Schema.Ref == nil {
			return chain{end: t}
		}
		c, known := chains[t]
		if !known {
			c = follow(t.Schema.Ref)
			if c.length++; c.length > longestAliasChain {
				t.Schema.Ref = c.end
			}
			chains[t] = c
		}
		return c
	}
	for _, d := range definitions {
		follow(d.Type)
	}
}
