package polyanya

type kinds struct{}
