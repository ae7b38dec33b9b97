// Package browsertest uses the playground in headless Chromium, and briefly in Firefox, as a person would.
// It is a module of its own, so that the library does not depend on a browser driver.
//
// The tests run the browsers that ASTAR_BROWSER and ASTAR_FIREFOX name, or else those on the PATH.
// If ASTAR_SCREENSHOTS names a folder, they also save a picture of every view in it.
package browsertest
