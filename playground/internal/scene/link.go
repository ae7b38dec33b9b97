package scene

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// linkVersion begins every link, so that a later form can be told from this one.
const linkVersion = "v1."

// maxLinkBytes is room for the largest map and its settings, once unpacked.
const maxLinkBytes = MaxSide*MaxSide + 4096

// Link returns the scene as text for the fragment of a URL.
func (s Scene) Link() (string, error) {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	err := errors.Join(json.NewEncoder(w).Encode(s), w.Close())
	return linkVersion + base64.RawURLEncoding.EncodeToString(packed.Bytes()), err
}

// FromLink undoes [Scene.Link], and checks the result.
func FromLink(link string) (Scene, error) {
	encoded, ok := strings.CutPrefix(link, linkVersion)
	if !ok {
		return Scene{}, fmt.Errorf("%.40q is not a link to a scene", link)
	}
	plain, err := unpack(encoded)
	if err != nil {
		return Scene{}, fmt.Errorf("it is damaged or cut short (%w)", err)
	}
	if len(plain) > maxLinkBytes {
		return Scene{}, fmt.Errorf("it holds more than a map of %d×%d", MaxSide, MaxSide)
	}
	var s Scene
	if err := json.Unmarshal(plain, &s); err != nil {
		return Scene{}, fmt.Errorf("it holds no scene (%w)", err)
	}
	_, err = s.Grid()
	return s, err
}

func unpack(encoded string) ([]byte, error) {
	r, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(encoded)))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, maxLinkBytes+1))
}
