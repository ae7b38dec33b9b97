module github.com/astar/astar/bench

go 1.24.0

require (
	github.com/astar/astar v0.0.0
	github.com/stretchr/testify v1.12.1
	gonum.org/v1/gonum v0.17.0
)

require (
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/exp v0.0.0-20251219203646-944ab1f22d93 // indirect
	golang.org/x/image v0.34.0 // indirect
	golang.org/x/text v0.32.0 // indirect
	pgregory.net/rapid v1.3.0 // indirect
)

replace github.com/astar/astar => ../
