module github.com/astar/astar

go 1.24.0

require (
	github.com/stretchr/testify v1.12.1
	golang.org/x/exp v0.0.0-20251219203646-944ab1f22d93
	golang.org/x/image v0.34.0
	golang.org/x/text v0.32.0
	google.golang.org/protobuf v1.36.12
	pgregory.net/rapid v1.3.0
)

require go.yaml.in/yaml/v3 v3.0.6
