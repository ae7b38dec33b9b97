package mesh

type linkSet struct{}
