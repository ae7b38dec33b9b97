// Package browsertest uses the playground in headless Chromium, as a person would.
// It is a module of its own, so that the library does not depend on a browser driver.
//
// The tests run the browser that ASTAR_BROWSER names, or else the one on the PATH.
// If ASTAR_SCREENSHOTS names a folder, they also save a picture of every view in it.
package browsertest
