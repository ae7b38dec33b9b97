package docs_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	linkPattern    = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	codePattern    = regexp.MustCompile("`[^`\n]*`")
	headingPattern = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation    = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors names a page's headings as GitHub does.
func (p page) anchors() []string {
	var anchors []string
	seen := map[string]int{}
	for _, heading := range headingPattern.FindAllStringSubmatch(p.prose, -1) {
		anchor := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")
		seen[anchor]++
		if seen[anchor] > 1 {
			anchor = fmt.Sprint(anchor, "-", seen[anchor]-1)
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}

type link struct {
	file, anchor string // the file's path is from root
}

// links lists a page's links and pictures, but not those on the web.
func (p page) links() []link {
	var links []link
	for _, match := range linkPattern.FindAllStringSubmatch(codePattern.ReplaceAllString(p.prose, ""), -1) {
		file, anchor, _ := strings.Cut(match[1], "#")
		switch {
		case file == "":
			links = append(links, link{p.name, anchor})
		case !strings.Contains(file, "://"):
			links = append(links, link{path.Join(path.Dir(p.name), file), anchor})
		}
	}
	return links
}

func TestLinksResolve(t *testing.T) {
	for _, p := range readManual(t) {
		for _, l := range p.links() {
			_, err := os.Stat(filepath.Join(root, l.file))
			if assert.NoError(t, err, "a link in %s", p.name) && l.anchor != "" {
				assert.Contains(t, readPage(t, l.file).anchors(), l.anchor, "a link from %s to %s", p.name, l.file)
			}
		}
	}
}

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	links := readPage(t, "README.md").links()
	for _, p := range readManual(t) {
		if path.Dir(p.name) == "docs" {
			assert.Contains(t, links, link{file: p.name})
		}
	}
}
