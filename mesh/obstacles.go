package mesh

type obstacleSet struct{}
