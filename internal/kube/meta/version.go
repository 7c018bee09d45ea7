package meta

import "strings"

// Group gives the group of an apiVersion, which is empty for the core group.
func Group(apiVersion string) string {
	return apiVersion[:max(strings.LastIndexByte(apiVersion, '/'), 0)]
}

// Version gives the version of an apiVersion.
func Version(apiVersion string) string { return apiVersion[strings.LastIndexByte(apiVersion, '/')+1:] }
