// Package admission holds the Kubernetes core to the API server's own code, through crdbind validate.
package admission
