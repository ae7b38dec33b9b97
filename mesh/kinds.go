package mesh

type kindSet struct{}
