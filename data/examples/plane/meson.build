examples += []
