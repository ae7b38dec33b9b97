package main

func Example() {
	main()
	// Output:
	// catch a fish  map[coin:1 fish:1]
	// sell a fish   map[coin:3]
	// buy an axe    map[axe:1]
	// chop a tree   map[axe:1 wood:2]
	// chop a tree   map[axe:1 wood:4]
	// light a fire  map[axe:1 fire:1 wood:1]
	// minutes: 22
}
