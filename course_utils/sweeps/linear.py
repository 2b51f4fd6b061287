Problem = object


def recognize(*a):
    return None


def fill(*a):
    pass
