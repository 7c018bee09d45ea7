package source

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path"
	"path/filepath"
)

// A Cache is a folder of content that was read before. The empty Cache keeps nothing.
// It only saves work: an entry that is damaged or cannot be written is a miss, and never an error.
type Cache string

// UserCache gives $CRDBIND_CACHE, or else crdbind's folder in the user's cache.
func UserCache() Cache {
	if dir := os.Getenv("CRDBIND_CACHE"); dir != "" {
		return Cache(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return Cache(filepath.Join(dir, "crdbind"))
}

func (c Cache) path(key string) string {
	return filepath.Join(string(c), "v1", fmt.Sprintf("%x", sha256.Sum256([]byte(key))))
}

// Get gives what was put under a key. An entry is the SHA-256 of its content, and then the content.
func (c Cache) Get(key string) ([]byte, bool) {
	if c == "" {
		return nil, false
	}
	entry, err := os.ReadFile(c.path(key))
	if err != nil || len(entry) < sha256.Size {
		return nil, false
	}
	content := entry[sha256.Size:]
	return content, sha256.Sum256(content) == [sha256.Size]byte(entry)
}

// Put replaces what is under a key.
func (c Cache) Put(key string, content []byte) {
	// Sources may be private, so other users get no access.
	if c == "" || os.MkdirAll(filepath.Dir(c.path(key)), 0o700) != nil {
		return
	}
	// An entry that is cut short fails its checksum, so the write need not be atomic.
	if entry, err := os.OpenFile(c.path(key), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err == nil {
		defer entry.Close()
		sum := sha256.Sum256(content)
		_, _ = entry.Write(sum[:])
		_, _ = entry.Write(content)
	}
}

type keptFile struct {
	Name    string
	Named   bool
	Content []byte
}

// Remember keeps a copy of local files under a key, in place of the last one. Of very large files it keeps none.
func (c Cache) Remember(key string, files []File) {
	kept := make([]keptFile, len(files))
	room := maxSize / 4
	for i, file := range files {
		content, err := file.Read()
		if room -= len(content); err != nil || room < 0 {
			c.Put(key, nil)
			return
		}
		kept[i] = keptFile{filepath.ToSlash(file.Name), file.Named, content}
	}
	var entry bytes.Buffer
	if gob.NewEncoder(&entry).Encode(kept) == nil {
		c.Put(key, entry.Bytes())
	}
}

// Recall gives the files that were remembered under a key, or nil.
func (c Cache) Recall(key string) []File {
	var kept []keptFile
	if entry, ok := c.Get(key); !ok || gob.NewDecoder(bytes.NewReader(entry)).Decode(&kept) != nil {
		return nil
	}
	files := make([]File, len(kept))
	byName := map[string]File{}
	for i, k := range kept {
		files[i] = memoryFile(k.Name, k.Content)
		files[i].inTree = func(reference string) (File, error) {
			if other, ok := byName[path.Join(path.Dir(k.Name), reference)]; ok {
				return other, nil
			}
			return File{}, absent("no copy of " + reference + " was kept")
		}
		byName[path.Clean(k.Name)] = files[i]
		files[i].Named = k.Named
	}
	return files
}
