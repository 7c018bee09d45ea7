//go:build requirements

package golden

// These imports keep in go.mod what only generated code and the programs in testdata use, which go mod tidy cannot see.
import (
	_ "k8s.io/api/core/v1"
	_ "k8s.io/client-go/applyconfigurations/core/v1"
	_ "sigs.k8s.io/controller-runtime"
	_ "sigs.k8s.io/controller-runtime/pkg/cache"
	_ "sigs.k8s.io/controller-runtime/pkg/client"
	_ "sigs.k8s.io/controller-runtime/pkg/client/config"
	_ "sigs.k8s.io/controller-runtime/pkg/client/fake"
)
