// Package fakeclient shows controller-runtime's fake client with real defaulting and validation. It is a module of its
// own, because crdbind requires nothing under k8s.io.
//
//	cd examples/fakeclient && go mod tidy && go test
package fakeclient
