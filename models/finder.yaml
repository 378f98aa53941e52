# An Ultralytics oriented-box model, slim enough to train on a laptop.
nc: 2 # card, index
reg_max: 1
activation: torch.nn.ReLU()

backbone:
  - [-1, 1, Conv, [16, 4, 4, 0]] # 0: stride 4 at once, since full-size layers cost the most
  - [-1, 1, Conv, [24, 3, 1]]
  - [-1, 1, Conv, [48, 3, 2]] # 2: stride 8
  - [-1, 1, Bottleneck, [48]]
  - [-1, 1, Conv, [64, 3, 2]] # 4: stride 16
  - [-1, 1, Bottleneck, [64]]
  - [-1, 1, Conv, [96, 3, 2]] # 6: stride 32
  - [-1, 2, Bottleneck, [96]]

head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Bottleneck, [64]] # 11
  - [-1, 1, Conv, [32, 1, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [48, 1, 1]]
  - [-1, 1, Conv, [32, 3, 1]] # 16
  - [[16, 11], 1, OBB, [nc, 1]]
