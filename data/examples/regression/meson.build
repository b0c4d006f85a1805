examples += ['regression/least-squares']
