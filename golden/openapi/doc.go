// Package openapi tests how documents are read, apart from any target.
package openapi
