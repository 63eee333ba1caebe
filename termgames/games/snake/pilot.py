def pilot(game):
    return lambda: ()
