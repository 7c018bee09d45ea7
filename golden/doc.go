// Package golden holds the expected output for each fixture. Its subpackages compile and run generated code, and
// judge it by Kubernetes' own. It is a module of its own so that crdbind requires nothing under k8s.io.
package golden
