module example.com/fakeclient

go 1.26.0

require (
	github.com/crdbind/crdbind v0.1.0
	k8s.io/api v0.37.2
	k8s.io/apimachinery v0.37.2
	sigs.k8s.io/controller-runtime v0.25.3
)

replace github.com/crdbind/crdbind => ../..
