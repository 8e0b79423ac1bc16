xof 0303txt 0032
// A windmill: a tower, and four copies of one sail on a hub that turns once in four seconds.

AnimTicksPerSecond { 30; }

Material stone  { 0.7; 0.7; 0.6; 1.0;; 0.0; 0.0; 0.0; 0.0;; 0.0; 0.0; 0.0;; }
Material thatch { 0.6; 0.4; 0.1; 1.0;; 0.0; 0.0; 0.0; 0.0;; 0.0; 0.0; 0.0;; }
Material canvas { 1.0; 1.0; 0.9; 1.0;; 0.0; 0.0; 0.0; 0.0;; 0.0; 0.0; 0.0;; }

Mesh sail {
  4;
  0.0; 0.5; 0.0;, 0.0; 4.0; 0.0;, 1.0; 4.0; 0.0;, 0.5; 0.5; 0.0;;
  1;
  4; 0, 1, 2, 3;;
  MeshMaterialList { 1; 1; 0; { canvas } }
}

Frame tower {
  Mesh tower {
    9;
    -2.0; 0.0; -2.0;, 2.0; 0.0; -2.0;, 2.0; 0.0; 2.0;, -2.0; 0.0; 2.0;,
    -1.0; 6.0; -1.0;, 1.0; 6.0; -1.0;, 1.0; 6.0; 1.0;, -1.0; 6.0; 1.0;,
    0.0; 8.0; 0.0;;
    8;
    4; 0, 4, 5, 1;, 4; 1, 5, 6, 2;, 4; 2, 6, 7, 3;, 4; 3, 7, 4, 0;,
    3; 4, 8, 5;, 3; 5, 8, 6;, 3; 6, 8, 7;, 3; 7, 8, 4;;
    MeshMaterialList { 2; 8; 0, 0, 0, 0, 1, 1, 1, 1; { stone } { thatch } }
  }
  Frame hub {
    FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,6,-2,1;; }
    Frame sail_1 { { sail } }
    Frame sail_2 { FrameTransformMatrix { 0,1,0,0, -1,0,0,0, 0,0,1,0, 0,0,0,1;; } { sail } }
    Frame sail_3 { FrameTransformMatrix { -1,0,0,0, 0,-1,0,0, 0,0,1,0, 0,0,0,1;; } { sail } }
    Frame sail_4 { FrameTransformMatrix { 0,-1,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,1;; } { sail } }
  }
}

AnimationSet turn {
  Animation {
    { hub }
    AnimationKey {
      0;
      4;
      0; 4; 1.0, 0.0, 0.0, 0.0;;,
      40; 4; 0.5, 0.0, 0.0, -0.866025;;,
      80; 4; -0.5, 0.0, 0.0, -0.866025;;,
      120; 4; -1.0, 0.0, 0.0, 0.0;;;
    }
  }
}
