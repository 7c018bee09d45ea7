package diff

import "github.com/crdbind/crdbind/generator/model"

func (c *comparer) anyObject(*model.Kind) any { return nil }
