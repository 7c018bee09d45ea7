package main

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	farm "github.com/crdbind/crdbind/golden/_work/go/walkthrough/api/example.com/v1"
)

// untilApplied gives a context that ends once the coop exists.
func untilApplied(manager ctrl.Manager) context.Context {
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	go func() {
		defer stop()
		for ctx.Err() == nil && manager.GetAPIReader().Get(ctx, client.ObjectKey{Namespace: "default", Name: "north"}, &farm.Coop{}) != nil {
			time.Sleep(100 * time.Millisecond)
		}
	}()
	return ctx
}
